/** What every REST endpoint shares: errors, JSON rules, the size limit and the OpenAPI document. */
package io.reprise.server.api;
