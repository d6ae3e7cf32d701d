package io.reprise.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Stands between the application and one of a driver's objects, whose interfaces have hundreds of methods. */
abstract class Watcher<W> implements InvocationHandler {
    final W watched;

    Watcher(W watched) {
        this.watched = watched;
    }

    final <P> P proxy(Class<P> type) {
        return type.cast(Proxy.newProxyInstance(Watcher.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A proxy is equal only to itself.
    public final @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "unwrap" -> ((Class<?>) arguments[0]).isInstance(proxy) ? proxy : forward(method, arguments);
            default -> intercept(method, arguments);
        };
    }

    abstract @Nullable Object intercept(Method method, Object[] arguments) throws SQLException;

    final @Nullable Object forward(Method method, Object[] arguments) throws SQLException {
        try {
            return method.invoke(watched, arguments);
        } catch (InvocationTargetException e) {
            if (e.getTargetException() instanceof SQLException sql) {
                throw sql;
            }
            if (e.getTargetException() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) e.getTargetException();
        } catch (IllegalAccessException e) {
            throw new LinkageError("JDBC's methods are public", e);
        }
    }
}
