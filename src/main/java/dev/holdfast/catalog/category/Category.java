package dev.holdfast.catalog.category;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "categories")
public class Category {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    private String name;
    private @Nullable Long parentId;

    protected Category() {}

    Category(CategoryRequest details) {
        updateDetails(details);
    }

    final void updateDetails(CategoryRequest details) {
        name = details.name();
        parentId = details.parentId();
    }

    CategoryView toView() {
        return new CategoryView(id, name, parentId);
    }
}
