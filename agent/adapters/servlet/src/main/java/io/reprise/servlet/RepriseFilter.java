package io.reprise.servlet;

import io.reprise.Reprise;
import io.reprise.chain.Chain;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;

/**
 * Puts a web application into the chain: calls made for a request obey its marks and deadline, and a failed response
 * tells the caller whether to retry. It must be mapped to every kind of dispatch and support asynchronous requests, as
 * {@link #install} does.
 */
public final class RepriseFilter extends HttpFilter {
    private static final String VISIT = Visit.class.getName();

    private final transient Reprise reprise;

    public RepriseFilter(Reprise reprise) {
        this.reprise = reprise;
    }

    /** Adds the filter ahead of an application's declared ones, while its context is starting. */
    public static void install(ServletContext context, Reprise reprise) {
        FilterRegistration.Dynamic filter = context.addFilter("reprise", new RepriseFilter(reprise));
        if (filter == null) {
            throw new IllegalStateException("This application already has a filter named reprise");
        }
        filter.setAsyncSupported(true);
        filter.addMappingForUrlPatterns(EnumSet.allOf(DispatcherType.class), false, "/*");
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        DispatcherType dispatch = request.getDispatcherType();
        if (dispatch == DispatcherType.FORWARD || dispatch == DispatcherType.INCLUDE) {
            chain.doFilter(request, response);
            return;
        }
        Visit visit = request.getAttribute(VISIT) instanceof Visit begun
                ? begun
                : new Visit(reprise.inbound(request::getHeader), request.getServletContext(), response);
        request.setAttribute(VISIT, visit);
        MarkedResponse marked = new MarkedResponse(response, visit);
        ChainedRequest chained = new ChainedRequest(request, marked, visit);
        try (Chain.Entered entered = visit.inbound.enter()) {
            chain.doFilter(chained, marked);
        } catch (Throwable error) {
            if (dispatch == DispatcherType.ERROR || !visit.answer(error)) {
                throw error;
            }
            if (request.isAsyncStarted()) {
                request.getAsyncContext().complete();
            }
        } finally {
            if (!chained.wentAsync()) {
                visit.mark();
                visit.inbound.end();
            }
        }
    }
}
