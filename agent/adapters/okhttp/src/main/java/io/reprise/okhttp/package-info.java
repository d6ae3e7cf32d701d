/** The adapter for OkHttp, and so for Retrofit. */
@NullMarked
package io.reprise.okhttp;

import org.jspecify.annotations.NullMarked;
