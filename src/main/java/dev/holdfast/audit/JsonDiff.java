package dev.holdfast.audit;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Reduces two versions of a JSON object to what differs. */
final class JsonDiff {
    private JsonDiff() {}

    /** Works in place, and in nested objects too. Arrays are compared whole. */
    static void removeEqualFields(ObjectNode before, ObjectNode after) {
        for (String name : List.copyOf(before.propertyNames())) {
            if (before.get(name).equals(after.get(name))) {
                before.remove(name);
                after.remove(name);
            } else if (before.get(name) instanceof ObjectNode nestedBefore
                    && after.get(name) instanceof ObjectNode nestedAfter) {
                removeEqualFields(nestedBefore, nestedAfter);
            }
        }
    }
}
