package dev.holdfast.catalog.category;

import dev.holdfast.platform.error.ErrorCode;
import jakarta.persistence.LockModeType;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Query;

public interface CategoryRepository extends JpaRepository<Category, Long> {
    /** Hibernate caches the plan of this query, and not that of the inherited one. An import runs it for each chunk. */
    @Override
    @Query("select c from Category c")
    List<Category> findAll();

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    List<Category> findForUpdateByOrderById();

    @Lock(LockModeType.PESSIMISTIC_READ)
    Optional<Category> findForShareById(long id);

    @Lock(LockModeType.PESSIMISTIC_READ)
    List<Category> findForShareByIdIn(Collection<Long> ids);

    /** Rejects an unknown {@code id}. Takes a shared lock, so the category cannot be deleted before the commit. */
    default void lockExistingCategory(String field, @Nullable Long id) {
        if (id != null && findForShareById(id).isEmpty()) {
            throw ErrorCode.UNKNOWN_CATEGORY.createException("There is no category " + id + ". Correct " + field + ".");
        }
    }

    @Query("select count(*) > 0 from Product p where p.categoryId = :categoryId")
    boolean hasProducts(long categoryId);
}
