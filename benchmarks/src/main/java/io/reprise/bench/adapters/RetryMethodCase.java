package io.reprise.bench.adapters;

import io.reprise.Reprise;
import io.reprise.call.Attempt;
import io.reprise.method.Invocation;
import io.reprise.method.Retry;
import io.reprise.method.RetryMethod;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.Callable;

/** {@code @Retry} as Spring and Quarkus run it. Their interception, which any annotation pays for, is left out. */
final class RetryMethodCase implements Case {
    @SuppressWarnings("FieldCanBeFinal") // A constant would be folded away.
    private String answer = "in stock";

    @Retry(target = "inventory")
    String stock() {
        return answer;
    }

    @Override
    public Callable<?> bare() {
        return this::stock;
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        Method stock;
        try {
            stock = RetryMethodCase.class.getDeclaredMethod("stock");
        } catch (NoSuchMethodException e) {
            throw new LinkageError("stock", e);
        }
        RetryMethod method =
                new RetryMethod(reprise, RetryMethodCase.class, stock, stock.getAnnotation(Retry.class), List.of());
        return () -> method.invoke(new Intercepted(this));
    }

    private record Intercepted(RetryMethodCase bean) implements Invocation {
        @Override
        public Object[] arguments() {
            return new Object[0];
        }

        @Override
        public Object proceed(Attempt attempt) {
            return bean.stock();
        }
    }
}
