/** What any feature may use, and which uses none, such as the process's settings. Each feature has a package below. */
@NullMarked
package io.reprise.server;

import org.jspecify.annotations.NullMarked;
