package flinkjoins.runner.rule;

import static java.util.Objects.requireNonNull;

import flinkjoins.joins.JoinSpec;
import flinkjoins.joins.JoinType;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.co.IntervalJoinOperator;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperator;
import org.jspecify.annotations.Nullable;

/**
 * What can be read of a join from the job that was built, so that an explanation follows an edit to the code.
 *
 * @param type matters only if it is SEMI or ANTI, whose results do not show their pairs
 * @param handlesLateRows whether it has allowed lateness, or a side output for late rows
 */
public record BuiltJoin(JoinRule rule, JoinType type, boolean handlesLateRows) {

    /** Looks at every operator before the results. The rule is unknown unless the joins among them agree on it. */
    public static BuiltJoin behind(List<DataStream<?>> results, List<DataStream<?>> inputs, @Nullable JoinRule stated) {
        List<BuiltJoin> joins = results.stream()
                .flatMap(stream -> stream.getTransformation().getTransitivePredecessors().stream())
                .distinct()
                .flatMap(step -> Stream.ofNullable(of(step, inputs)))
                .toList();
        boolean handlesLateRows = joins.stream().anyMatch(BuiltJoin::handlesLateRows);
        boolean known = inputs.size() == 2
                && joins.stream().map(join -> join.rule.describe()).distinct().count() == 1;
        return new BuiltJoin(
                stated != null ? stated : known ? joins.getFirst().rule : JoinRule.UNKNOWN,
                joins.size() == 1 ? joins.getFirst().type : JoinType.INNER,
                handlesLateRows);
    }

    /** The library's joins that a stream comes from, the last to be built first. */
    public static List<JoinSpec> libraryJoinsBehind(DataStream<?> stream) {
        return stream.getTransformation().getTransitivePredecessors().stream()
                .distinct()
                .sorted(Comparator.comparingInt(step -> -step.getId()))
                .flatMap(step -> Stream.ofNullable(
                        step instanceof TwoInputTransformation<?, ?, ?> two
                                ? operator(two.getOperatorFactory())
                                : null))
                .flatMap(operator -> JoinSpec.of(operator).stream())
                .toList();
    }

    private static @Nullable BuiltJoin of(Transformation<?> step, List<DataStream<?>> inputs) {
        if (step instanceof OneInputTransformation<?, ?> one
                && operator(one.getOperatorFactory()) instanceof WindowOperator<?, ?, ?, ?, ?> window) {
            return ofWindows(window);
        } else if (step instanceof TwoInputTransformation<?, ?, ?> two) {
            BuiltJoin join = ofTwoInputs(operator(two.getOperatorFactory()));
            List<List<Integer>> sides = List.of(positions(two.getInput1(), inputs), positions(two.getInput2(), inputs));
            return new BuiltJoin(join.ruleFor(sides), join.type, join.handlesLateRows);
        }
        return null;
    }

    /** Takes the inputs that flow into each side. Only an interval join that shows its pairs can be turned round. */
    private JoinRule ruleFor(List<List<Integer>> sides) {
        if (sides.equals(List.of(List.of(0), List.of(1)))) {
            return rule;
        }
        boolean turns = rule.getClass() == IntervalRule.class && type != JoinType.SEMI && type != JoinType.ANTI;
        return turns && sides.equals(List.of(List.of(1), List.of(0)))
                ? new IntervalRule(((IntervalRule) rule).bounds.mirrored())
                : JoinRule.UNKNOWN;
    }

    private static BuiltJoin ofWindows(WindowOperator<?, ?, ?, ?, ?> operator) {
        long lateness = (long) requireNonNull(field(WindowOperator.class, operator, "allowedLateness"));
        JoinRule rule;
        try {
            @SuppressWarnings("unchecked") // Other windows than those of time fail in the constructor.
            WindowAssigner<Object, TimeWindow> windows =
                    (WindowAssigner<Object, TimeWindow>) operator.getWindowAssigner();
            rule = new WindowRule(windows, lateness);
        } catch (RuntimeException notWindowsOfTimeAlone) {
            rule = JoinRule.UNKNOWN;
        }
        boolean sideOutput = field(WindowOperator.class, operator, "lateDataOutputTag") != null;
        return new BuiltJoin(rule, JoinType.INNER, lateness > 0 || sideOutput);
    }

    private static BuiltJoin ofTwoInputs(@Nullable StreamOperator<?> operator) {
        if (operator instanceof IntervalJoinOperator) {
            Class<?> type = IntervalJoinOperator.class;
            Bounds bounds = Bounds.ofMillis((long) requireNonNull(field(type, operator, "lowerBound")), (long)
                    requireNonNull(field(type, operator, "upperBound")));
            boolean sideOutput = field(type, operator, "leftLateDataOutputTag") != null
                    || field(type, operator, "rightLateDataOutputTag") != null;
            return new BuiltJoin(new IntervalRule(bounds), JoinType.INNER, sideOutput);
        }
        JoinSpec spec = operator == null ? null : JoinSpec.of(operator).orElse(null);
        JoinRule rule = switch (spec) {
            case JoinSpec.Interval join ->
                new IntervalRule(new Bounds(join.lower(), join.upper(), join.lowerExclusive(), join.upperExclusive()));
            case JoinSpec.Match join ->
                new MatchRule(new Bounds(join.lower(), join.upper(), join.lowerExclusive(), join.upperExclusive()));
            case JoinSpec.AsOf join -> new AsOfRule(join.direction(), join.strict(), join.maxAge(), join.hasDeletes());
            case null -> JoinRule.UNKNOWN;
        };
        return new BuiltJoin(rule, spec == null ? JoinType.INNER : spec.type(), false);
    }

    /** Which of the job's inputs flow into a step. */
    private static List<Integer> positions(Transformation<?> step, List<DataStream<?>> inputs) {
        List<Transformation<?>> before = step.getTransitivePredecessors();
        return IntStream.range(0, inputs.size())
                .filter(i -> before.contains(inputs.get(i).getTransformation()))
                .boxed()
                .toList();
    }

    private static @Nullable StreamOperator<?> operator(StreamOperatorFactory<?> factory) {
        return factory instanceof SimpleOperatorFactory<?> simple ? simple.getOperator() : null;
    }

    /** Flink's operators have no getters for these. */
    private static @Nullable Object field(Class<?> owner, Object operator, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(operator);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
