package flinkjoins.files;

import org.jspecify.annotations.Nullable;

/** A result. An absent side is null. */
public record Pair(@Nullable FileRow left, @Nullable FileRow right) {}
