package dev.holdfast.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import tools.jackson.databind.JsonNode;

/** Compares a response with a released one: objects may gain fields, and everything else must be equal. */
final class JsonCompatibility {
    private JsonCompatibility() {}

    /** {@code path} locates {@code actual} in failure messages. */
    static void assertCompatible(String path, JsonNode actual, JsonNode expected) {
        assertThat(actual.getNodeType()).as("type of %s", path).isEqualTo(expected.getNodeType());
        if (expected.isObject()) {
            expected.forEachEntry((name, value) -> assertCompatible(path + "." + name, actual.path(name), value));
        } else if (expected.isArray()) {
            assertThat(actual.size()).as("size of %s", path).isEqualTo(expected.size());
            for (int index = 0; index < expected.size(); index++) {
                assertCompatible(path + "[" + index + "]", actual.get(index), expected.get(index));
            }
        } else {
            assertThat(actual.toString()).as("%s", path).isEqualTo(expected.toString());
        }
    }
}
