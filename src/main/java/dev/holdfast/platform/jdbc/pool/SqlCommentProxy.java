package dev.holdfast.platform.jdbc.pool;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the operation's name into each statement of a connection, so that it shows in the server's process list. */
record SqlCommentProxy(Object target, String operation, Runnable onClose) implements InvocationHandler {
    private static final Set<String> METHODS_WITH_SQL = Set.of(
            "prepareStatement",
            "prepareCall",
            "execute",
            "executeQuery",
            "executeUpdate",
            "executeLargeUpdate",
            "addBatch");

    static Connection wrapConnection(Connection connection, String operation, Runnable onClose) {
        return new SqlCommentProxy(connection, operation, onClose).createProxy(Connection.class);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (arguments != null && method.getName().equals("equals")) {
            return proxy == arguments[0];
        } else if (arguments != null
                && arguments[0] instanceof String sql
                && METHODS_WITH_SQL.contains(method.getName())) {
            arguments[0] = addComment(sql);
        } else if (method.getName().equals("close")) {
            onClose.run();
        }
        try {
            Object result = method.invoke(target, arguments);
            // A prepared statement has its comment already, so its many calls go straight to the driver.
            return method.getName().equals("createStatement")
                    ? new SqlCommentProxy(result, operation, () -> {}).createProxy(Statement.class)
                    : result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private <T> T createProxy(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, this));
    }

    /** After the first word: drivers detect a batchable insert by that word, and the server truncates what it displays. */
    private String addComment(String sql) {
        String statement = sql.stripLeading();
        int end = 0;
        while (end < statement.length() && Character.isLetter(statement.charAt(end))) {
            end++;
        }
        return statement.substring(0, end) + " /* " + operation + " */" + statement.substring(end);
    }
}
