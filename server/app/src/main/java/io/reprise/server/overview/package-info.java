/** Joins what is written, what is discovered and what is happening, in the portions that the UI's pages need. */
package io.reprise.server.overview;
