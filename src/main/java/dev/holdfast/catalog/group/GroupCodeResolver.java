package dev.holdfast.catalog.group;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Assigns the products of one transaction or preview to their groups, which it loads together on first use. */
public final class GroupCodeResolver {
    /** What to do about a group that does not exist. */
    public enum MissingGroup {
        REJECT,
        ACCEPT
    }

    private final ProductGroupRepository groups;
    private final Set<String> codes;
    private final MissingGroup missingGroup;
    private final Map<String, ProductGroup> groupsByKey = new HashMap<>();
    private final Map<String, Long> variantCounts = new HashMap<>();
    private final List<ProductGroup> newGroups = new ArrayList<>();
    private boolean isLoaded;

    /** {@code codes} has every code that will be resolved. */
    public GroupCodeResolver(ProductGroupRepository groups, Set<String> codes, MissingGroup missingGroup) {
        this.groups = groups;
        this.codes = codes;
        this.missingGroup = missingGroup;
    }

    /** Returns the stored spelling of {@code code}, and counts the product as a variant if it is new to the group. */
    public @Nullable String resolveCode(
            @Nullable String currentCode, @Nullable String code, @Nullable String newGroupName) {
        if (code == null) {
            return null;
        }
        String key = TextNormalizer.foldCase(code);
        if (currentCode != null && key.equals(TextNormalizer.foldCase(currentCode))) {
            return currentCode;
        }
        loadGroupsOnce();
        ProductGroup group =
                groupsByKey.computeIfAbsent(key, _ -> addNewGroup(code, requireNonNullElse(newGroupName, code)));
        if (variantCounts.merge(group.code(), 1L, Long::sum) > RequestLimits.MAX_VARIANTS_PER_GROUP) {
            throw ApiException.invalid(
                    "groupCode",
                    "names a group that has the maximum of " + RequestLimits.MAX_VARIANTS_PER_GROUP + " variants");
        }
        return group.code();
    }

    /** The missing groups that were accepted. Create them before their variants are saved. */
    public List<ProductGroup> getNewGroups() {
        return newGroups;
    }

    private void loadGroupsOnce() {
        if (!isLoaded) {
            List<ProductGroup> storedGroups = groups.findByCodes(codes);
            storedGroups.forEach(group -> groupsByKey.put(TextNormalizer.foldCase(group.code()), group));
            variantCounts.putAll(groups.countVariants(storedGroups));
            isLoaded = true;
        }
    }

    private ProductGroup addNewGroup(String code, String name) {
        if (missingGroup == MissingGroup.REJECT) {
            throw ErrorCode.UNKNOWN_GROUP.createFieldException("groupCode", code + " belongs to no group");
        }
        var group = new ProductGroup(code, name);
        newGroups.add(group);
        return group;
    }
}
