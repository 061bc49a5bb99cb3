package io.reconengine.source.database;

import io.reconengine.error.Reasons;
import io.reconengine.error.ReconException;
import io.reconengine.source.BucketReader;
import io.reconengine.source.KeyHint;
import io.reconengine.source.Selection;
import io.reconengine.source.Stage;
import io.reconengine.value.Slots;
import io.reconengine.value.ValueType;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Reads a database's rows once, on as many connections as pay, in one state where it can. */
record DatabaseSelection(
    DatabaseRelation relation, Link link, Projection projection, Splitter splitter)
    implements Selection {
  @Override
  public List<ValueType> types() {
    return projection.items().stream().map(item -> item.mapping().type()).toList();
  }

  @Override
  public Counted count() {
    try {
      return database()
          .ask(
              link,
              session -> {
                Pin pin = new Pinner(relation, link).pin(session, 1);
                Select count =
                    pin.origin().select(List.of(link.dialect().countAll()), projection.filter());
                long rows = session.ask(count.sql()).get(0).number(Slots.name(0)).orElseThrow();
                return new Counted(rows, pin.snapshot());
              });
    } catch (SQLException failure) {
      throw relation.cannotRead(failure);
    }
  }

  @Override
  public Optional<BucketReader> buckets() {
    return DatabaseBuckets.of(this);
  }

  @Override
  public Rows read(Stage stage) {
    return read(stage, Optional.empty());
  }

  @Override
  public Rows readAtLeast(KeyHint hint, Stage stage) {
    String condition = hint.condition(projection.items().get(hint.slot()).expression());
    return read(stage, Optional.of((session, origin) -> Optional.of(condition)));
  }

  /**
   * Asks the database, in the state that will be read, for a condition on the rows worth reading.
   */
  @FunctionalInterface
  interface Narrowing {
    Optional<String> condition(Session session, Origin origin);
  }

  Rows read(Stage stage, Optional<Narrowing> narrowing) {
    Pinner pinner = new Pinner(relation, link);
    int holders = pinner.needsHolder() ? 1 : 0;
    int questions = narrowing.isPresent() ? 1 : 0;
    int wanted = Math.min(splitter.connections(), database().limit().limit() - holders);
    try (ConnectionLimit.Permits permits =
        database().limit().take(wanted + questions > 1 ? wanted + holders : 1)) {
      int readers = Math.max(1, permits.count() - holders);
      if (readers + questions == 1 && !pinner.asksForOneStatement()) {
        return keep(stage, pinner.unpinned(1), Splitter.WHOLE, Optional.empty());
      }
      List<List<String>> splits;
      Pin pin;
      Optional<String> condition;
      try (Session session = database().connect(link)) {
        Optional<List<List<String>>> byPage =
            pinner.needsHolder() ? splitter.byPage(readers) : Optional.empty();
        splits = byPage.orElseGet(() -> splitter.byValue(session, readers));
        pin =
            permits.count() > holders
                ? pinner.pin(session, splits.size() + questions)
                : pinner.unpinned(splits.size() + questions);
        if (pin.exported().isEmpty() && byPage.isPresent() && splits.size() > 1) {
          // An update moves a row to another page, so pages divide only a snapshot.
          splits = splitter.byValue(session, readers);
          pin = pinner.unpinned(splits.size() + questions);
        }
        Origin origin = pin.origin();
        condition = narrowing.flatMap(question -> question.condition(session, origin));
        if (pin.exported().isPresent()) {
          return keep(stage, pin, splits, condition);
        }
      }
      return keep(stage, pin, splits, condition);
    }
  }

  private Rows keep(Stage stage, Pin pin, List<List<String>> splits, Optional<String> condition) {
    database().requireWelcome();
    List<Select> statements =
        splits.stream()
            .map(
                split ->
                    projection.select(
                        pin.origin(), Stream.concat(split.stream(), condition.stream()).toList()))
            .toList();
    try (ConnectionLimit.Permits slots = database().slots().take(statements.size())) {
      Dataset<Row> received = link.read(statements, splitter.fetchSize(), pin.exported());
      Dataset<Row> kept =
          stage.keep(
              projection.decode(
                  slots.count() < statements.size() ? received.coalesce(slots.count()) : received));
      return new Rows(
          projection.items().isEmpty() ? kept.drop(Slots.name(0)) : kept, pin.snapshot());
    } catch (Exception failure) { // Spark throws checked exceptions without declaring them
      database().noteFailure(failure);
      if (failure instanceof ReconException explained) {
        throw explained;
      }
      boolean byDatabase = Reasons.chain(failure).stream().anyMatch(SQLException.class::isInstance);
      throw byDatabase
          ? relation.cannotRead(failure)
          : ReconException.cannot("read " + relation.read().description(), failure, "");
    }
  }

  private Database database() {
    return relation.database();
  }
}
