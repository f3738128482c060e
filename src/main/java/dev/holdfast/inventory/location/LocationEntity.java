package dev.holdfast.inventory.location;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The columns of a location that the query for stock rows joins. */
@Entity(name = "Location")
@Table(name = "locations")
@org.hibernate.annotations.Immutable
class LocationEntity {
    @Id
    String code;

    int priority;
    boolean active;
    boolean autoAllocate;

    protected LocationEntity() {}
}
