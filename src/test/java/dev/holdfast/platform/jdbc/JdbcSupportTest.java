package dev.holdfast.platform.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JdbcSupportTest {
    @Test
    void onlyConsecutiveIdsBecomeARange() {
        assertThat(JdbcSupport.createIdPredicate(List.of(5L, 3L, 4L))).isEqualTo("between 3 and 5");
        assertThat(JdbcSupport.createIdPredicate(List.of(5L, 3L, 3L))).isEqualTo("in (3,5)");
        assertThat(JdbcSupport.createIdPredicate(List.of(3L))).isEqualTo("in (3)");
        assertThat(JdbcSupport.createIdPredicate(List.of())).isEqualTo("in (null)");
    }
}
