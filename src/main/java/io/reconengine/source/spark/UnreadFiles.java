package io.reconengine.source.spark;

import io.reconengine.config.Location;
import io.reconengine.error.Names;
import io.reconengine.error.ReconException;
import io.reconengine.platform.Storage;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Refuses a table with data files that Spark would pass over in silence. */
record UnreadFiles(SparkSession spark, String path, Location.Folder side) {
  void requireNone() {
    Optional<Path> local = Storage.local(path);
    local.ifPresent(this::requireNoneHidden);
    if (local.filter(Files::isRegularFile).isPresent()
        || options().isOn(PartitionFolders.IGNORE_FOLDERS)) {
      return;
    }
    List<String> all = listed(options().with(PartitionFolders.IGNORE_FOLDERS, "true"));
    // Folders of the form name=value are read, provided that all files lie in alike ones.
    long layouts =
        all.stream().map(file -> file.replaceAll("=[^/]*|[^/]*\\z", "")).distinct().count();
    if (layouts > 1 || listed(options()).size() < all.size()) {
      throw new ReconException(
          "Cannot read %s: it has files in subfolders that are not all partitions of the form name=value, so some would go unread. Set options.recursiveFileLookup to true to read them all, or move the others away."
              .formatted(path));
    }
  }

  private List<String> listed(TextOptions options) {
    return Stream.of(
            spark
                .read()
                .options(options.without("encoding").values())
                .text(Storage.asPattern(path))
                .inputFiles())
        .filter(file -> !file.matches(".*/_[^/]*"))
        .toList();
  }

  /** Spark cannot list these, so they are found only where Java can. */
  private void requireNoneHidden(Path table) {
    String data = "_.*\\." + Names.of(side.format()) + "(\\.\\w+)?";
    PathMatcher wanted =
        table.getFileSystem().getPathMatcher("glob:" + options().get("pathGlobFilter").orElse("*"));
    try (Stream<Path> files = Files.walk(table, FileVisitOption.FOLLOW_LINKS)) {
      Optional<Path> hidden =
          files
              .filter(
                  file ->
                      file.getFileName().toString().matches(data)
                          && wanted.matches(file.getFileName()))
              .filter(
                  file ->
                      !table.relativize(file).toString().matches("(.*/)?[_.].*/.*")
                          && Files.isRegularFile(file))
              .findFirst();
      if (hidden.isPresent()) {
        throw new ReconException(
            "Cannot read %s: Spark skips a file whose name starts with _. Rename it, or if it holds no rows, leave it out with options.pathGlobFilter."
                .formatted(hidden.get()));
      }
    } catch (IOException e) {
      throw ReconException.cannot("list " + path, e, "Check the folder's permissions.");
    }
  }

  private TextOptions options() {
    return new TextOptions(side.options());
  }
}
