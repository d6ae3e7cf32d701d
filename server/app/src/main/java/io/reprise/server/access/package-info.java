/** Who may do what: tokens, roles and browser sessions. Whatever does not declare a role is refused. */
package io.reprise.server.access;
