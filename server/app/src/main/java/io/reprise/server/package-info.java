/** The process: how it starts, its settings and its clock. Each feature has a package below this one. */
@NullMarked
package io.reprise.server;

import org.jspecify.annotations.NullMarked;
