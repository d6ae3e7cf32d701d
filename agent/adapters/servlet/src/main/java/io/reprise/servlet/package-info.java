/** The inbound filter for Jakarta Servlet containers. */
@NullMarked
package io.reprise.servlet;

import org.jspecify.annotations.NullMarked;
