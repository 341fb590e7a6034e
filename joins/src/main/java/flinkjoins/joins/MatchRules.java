package flinkjoins.joins;

import java.io.IOException;

/**
 * Lets time pass the rows one by one, right before left. Each takes the earliest row of the other side that time has
 * already passed, or else waits to be taken.
 *
 * <p>That is the same as left rows choosing in turn: a waiting left row has found no earlier right row, and a waiting
 * right row has been passed over by every earlier left row.
 */
final class MatchRules<L, R> extends Rules<L, R> {

    MatchRules(Results<L, R, ?> results, Partners<L, R> partners) {
        super(results);
        whenPassed(group -> group.right, (group, right, now) -> {
            long upTo = Math.min(partners.upToForRight(right), now - 1);
            Row<L> left = group.left.first(
                    right, partners.afterForRight(right), upTo, waiting -> partners.meetCondition(waiting, right));
            if (left == null) {
                right.mark();
            } else {
                match(left, right, now);
            }
        });
        whenPassed(group -> group.left, (group, left, now) -> {
            long upTo = Math.min(partners.upToForLeft(left), now);
            Row<R> right = group.right.first(
                    left, partners.afterForLeft(left), upTo, waiting -> partners.meetCondition(left, waiting));
            if (right == null) {
                left.mark();
            } else {
                match(left, right, now);
            }
        });
        whenOver(group -> group.left, Math.max(partners.most(), 0), (group, left, now) -> {
            results.leftAlone(left, now);
            left.remove();
        });
        whenOver(group -> group.right, Math.max(-partners.least(), 0), (group, right, now) -> {
            results.rightAlone(right, now);
            right.remove();
        });
    }

    private void match(Row<L> left, Row<R> right, long now) throws Exception {
        results.pair(left, right, now);
        left.remove();
        right.remove();
    }

    @Override
    void onLeft(KeyGroup<L, R> group, Row<L> left) throws IOException {
        group.left.add(left);
    }

    @Override
    void onRight(KeyGroup<L, R> group, Row<R> right) throws IOException {
        group.right.add(right);
    }
}
