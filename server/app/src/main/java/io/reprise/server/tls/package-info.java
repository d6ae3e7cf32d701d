/** TLS on the server's one port, from PEM files that may be renewed while it runs. */
package io.reprise.server.tls;
