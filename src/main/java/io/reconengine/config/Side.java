package io.reconengine.config;

import java.time.ZoneId;
import java.util.Optional;

/**
 * A place that holds tables.
 *
 * @param timeZone the zone in which this side's instants are shown against zoneless values
 * @param maxConnections the most connections open to this database at once, in the whole run
 * @param asOf an earlier state to read: a Delta version or time, an Oracle SCN, a Snowflake time
 */
public record Side(Location location, ZoneId timeZone, int maxConnections, Optional<String> asOf) {
  public static final int DEFAULT_MAX_CONNECTIONS = 8;
}
