package flinkjoins.joins;

/** The kinds of join. Savepoints hold these names, and tell by them which join they belong to. */
enum JoinKind {
    INTERVAL("interval-join", "Interval join"),
    MATCH("match-join", "Match join"),
    AS_OF("as-of-join", "As-of join");

    final String stateName;
    final String title;

    JoinKind(String stateName, String title) {
        this.stateName = stateName;
        this.title = title;
    }

    static JoinKind of(JoinSpec spec) {
        return spec instanceof JoinSpec.Interval ? INTERVAL : spec instanceof JoinSpec.Match ? MATCH : AS_OF;
    }

    String watermarksName() {
        return stateName + "-watermarks";
    }
}
