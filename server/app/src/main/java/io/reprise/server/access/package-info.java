/** Who may do what: tokens, single sign-on, roles and sessions. Whatever does not declare a role is refused. */
package io.reprise.server.access;
