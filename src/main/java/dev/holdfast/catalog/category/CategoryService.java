package dev.holdfast.catalog.category;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotentExecutor;
import dev.holdfast.platform.jdbc.TransactionLock;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Maintains and caches the category tree. Edits are visible here immediately, and on other instances within 1 s. */
@Service
public class CategoryService {
    private static final String CACHE_KEY = "all";

    private final CategoryRepository categories;

    private final TransactionTemplate transaction;
    private final JdbcTemplate db;
    private final LoadingCache<String, CategoryTree> cache;
    private final AuditLog audit;
    private final IdempotentExecutor idempotency;

    CategoryService(
            CategoryRepository categories,
            TransactionTemplate transaction,
            JdbcTemplate db,
            AuditLog audit,
            IdempotentExecutor idempotency) {
        this.idempotency = idempotency;
        this.audit = audit;

        this.db = db;
        this.categories = categories;

        this.transaction = transaction;
        this.cache = Caffeine.newBuilder()
                .expireAfterWrite(Duration.ofSeconds(1))
                .build(all -> new CategoryTree(categories.findAll()));
    }

    public CategoryTree getTree() {
        return cache.get(CACHE_KEY);
    }

    /** The resolver reads the categories on first use, and bypasses the cache. Those that it creates belong to the caller's transaction. */
    public CategoryPathResolver createPathResolver() {
        return new CategoryPathResolver(categories::findAll, this::insertCategory);
    }

    public CategoryView createCategory(CategoryRequest details, @Nullable String idempotencyKey) {
        return idempotency.executeOnce(
                idempotencyKey, "category", details, CategoryView.class, () -> insertCategory(details));
    }

    private CategoryView insertCategory(CategoryRequest details) {
        return executeUpdate(() -> {
            categories.lockExistingCategory("parentId", details.parentId());
            CategoryView created = categories.save(new Category(details)).toView();
            audit.recordChange(new AuditedChange(AuditAction.CATEGORY_CREATED, created.id(), null, details));
            return created;
        });
    }

    public CategoryView replaceCategory(long id, CategoryRequest details) {
        return executeUpdate(() -> {
            List<Long> subtreeIds = lockSubtree(id);
            categories.lockExistingCategory("parentId", details.parentId());
            if (subtreeIds.contains(details.parentId())) {
                throw ApiException.invalid("parentId", "must not be this category or one below it");
            }
            Category category = getCategory(id);
            CategoryView before = category.toView();
            ExpectedVersion.getCurrent().requireMatch(before, "The category was edited");
            category.updateDetails(details);
            audit.recordChange(new AuditedChange(AuditAction.CATEGORY_UPDATED, id, before, category.toView()));
            return category.toView();
        });
    }

    public void deleteCategory(long id) {
        executeUpdate(() -> {
            if (lockSubtree(id).size() > 1 || categories.hasProducts(id)) {
                throw ErrorCode.CATEGORY_IN_USE.createException(
                        "Move this category's products and subcategories first.");
            }
            Category category = getCategory(id);
            ExpectedVersion.getCurrent().requireMatch(category.toView(), "The category was edited");
            categories.delete(category);
            audit.recordChange(new AuditedChange(AuditAction.CATEGORY_DELETED, id, category.toView(), null));
            return id;
        });
    }

    /** Locks every category, since two individually valid moves can create a cycle together. */
    private List<Long> lockSubtree(long id) {
        TransactionLock.CATEGORY_TREE.acquire(db);
        categories.findForUpdateByOrderById();
        // Read again: a category may have been added while we waited for the locks.
        return new CategoryTree(categories.findAll()).getSubtreeIds(id);
    }

    private Category getCategory(long id) {
        return categories.findById(id).orElseThrow(() -> ApiException.notFound("category", id));
    }

    private <T> T executeUpdate(Supplier<T> update) {
        return requireNonNull(transaction.execute(_ -> {
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCompletion(int status) {
                    cache.invalidate(CACHE_KEY);
                }
            });
            return update.get();
        }));
    }
}
