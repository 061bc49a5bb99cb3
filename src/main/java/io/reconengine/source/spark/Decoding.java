package io.reconengine.source.spark;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/**
 * Turns a file's bytes into text. Those that fit no character all become one replacement character,
 * behind which differences would hide.
 */
record Decoding(String encoding) {
  static Decoding of(TextOptions options) {
    return new Decoding(options.encoding().orElse("UTF-8"));
  }

  /** Spark finds line ends among bytes, so files of such characters must be decoded whole. */
  boolean isWide() {
    return encoding.matches("(?i)UTF-?(16|32).*");
  }

  /** It fails to be computed where the bytes are in another encoding. */
  Column text(Column bytes) {
    Column text = functions.decode(bytes.cast("binary"), encoding);
    // A file may hold the replacement character itself. It is then written back as it was read.
    Column damaged =
        text.contains("\uFFFD")
            .and(functions.encode(text, encoding).notEqual(bytes.cast("binary")));
    return when(damaged, functions.raise_error(lit("some of its text is not " + encoding)))
        .otherwise(text);
  }
}
