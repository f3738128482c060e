package dev.holdfast.platform.jdbc;

import static java.util.stream.Collectors.joining;

import dev.holdfast.platform.UuidV7Generator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.StringUtils;

/** A {@code where} clause made of the filters that the caller gave. */
public final class WhereClauseBuilder {
    private final StringJoiner conditions = new StringJoiner(" and ", " where ", " ").setEmptyValue(" ");
    private final List<Object> values = new ArrayList<>();

    public WhereClauseBuilder and(String condition) {
        conditions.add(condition);
        return this;
    }

    /** Skipped when the value is null. Each {@code ?} in the condition stands for the value. */
    public WhereClauseBuilder and(String condition, @Nullable Object value) {
        if (value != null) {
            conditions.add(condition);
            values.addAll(Collections.nCopies(StringUtils.countOccurrencesOf(condition, "?"), value));
        }
        return this;
    }

    /** Whether {@code from} has a row that meets {@code subquery}. Not {@code exists}, which a server may run for all rows at once. */
    public WhereClauseBuilder andHasRow(String from, WhereClauseBuilder subquery, boolean expected) {
        conditions.add("(select 1" + from + subquery.conditions + "limit 1) is " + (expected ? "not null" : "null"));
        values.addAll(subquery.values);
        return this;
    }

    /** A span of time, from inclusive to exclusive, as a range of {@link UuidV7Generator}. */
    public WhereClauseBuilder andCreatedBetween(String idColumn, @Nullable Instant from, @Nullable Instant to) {
        return and(idColumn + " >= ?", from == null ? null : UuidV7Generator.getLowerBound(from))
                .and(idColumn + " < ?", to == null ? null : UuidV7Generator.getLowerBound(to));
    }

    /** The first rows of each select, in no overall order. One statement, so it sees all its tables at one moment. */
    public JdbcClient.StatementSpec selectFromEach(JdbcClient db, List<String> selects, String orderBy, int limit) {
        return db.sql(selects.stream()
                        .map(select -> "(" + select + conditions + "order by " + orderBy + " limit " + limit + ")")
                        .collect(joining(" union all ")))
                .params(JdbcSupport.toParameters(
                        selects.stream().flatMap(select -> values.stream()).toArray()));
    }

    public long countRows(JdbcClient db, String table) {
        return db.sql("select count(*) from " + table + conditions)
                .params(JdbcSupport.toParameters(values.toArray()))
                .query(Long.class)
                .single();
    }

    public JdbcClient.StatementSpec select(JdbcClient db, String select, String orderBy, int limit) {
        return db.sql(select + conditions + "order by " + orderBy + " limit " + limit)
                .params(JdbcSupport.toParameters(values.toArray()));
    }
}
