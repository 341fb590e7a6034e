package flinkjoins.common.options;

import flinkjoins.common.rule.JoinType;
import picocli.CommandLine.Option;

/** The choice between an inner join and the outer ones. */
final class TypeOption {

    @Option(names = "--type", paramLabel = "TYPE", description = "inner, left (default), right or full.")
    JoinType value = JoinType.LEFT;
}
