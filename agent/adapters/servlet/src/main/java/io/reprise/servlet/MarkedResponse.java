package io.reprise.servlet;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;

/** A response that is marked ahead of everything that may commit it. At a gateway it takes no marks. */
final class MarkedResponse extends HttpServletResponseWrapper {
    private final Visit visit;

    MarkedResponse(HttpServletResponse response, Visit visit) {
        super(response);
        this.visit = visit;
    }

    @Override
    public void setStatus(int status) {
        super.setStatus(status);
        visit.mark();
    }

    @Override
    public void sendError(int status) throws IOException {
        visit.markAsFailed();
        super.sendError(status);
    }

    @Override
    public void sendError(int status, String message) throws IOException {
        visit.markAsFailed();
        super.sendError(status, message);
    }

    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        visit.mark();
        return super.getOutputStream();
    }

    @Override
    public PrintWriter getWriter() throws IOException {
        visit.mark();
        return super.getWriter();
    }

    @Override
    public void flushBuffer() throws IOException {
        visit.mark();
        super.flushBuffer();
    }

    @Override
    public void setHeader(String name, String value) {
        if (visit.passes(name)) {
            super.setHeader(name, value);
        }
    }

    @Override
    public void addHeader(String name, String value) {
        if (visit.passes(name)) {
            super.addHeader(name, value);
        }
    }

    @Override
    public void setIntHeader(String name, int value) {
        if (visit.passes(name)) {
            super.setIntHeader(name, value);
        }
    }

    @Override
    public void addIntHeader(String name, int value) {
        if (visit.passes(name)) {
            super.addIntHeader(name, value);
        }
    }
}
