package flinkjoins.joins;

/** Pairs each row with those that wait on the other side, then lets it wait until no partner can come. */
final class IntervalRules<L, R> extends Rules<L, R> {
    private final Partners<L, R> partners;

    /** In a semi or anti join one partner settles a left row's result, and the row is freed then. */
    private final boolean onePartnerIsEnough;

    IntervalRules(Results<L, R, ?> results, Partners<L, R> partners) {
        super(results);
        this.partners = partners;
        onePartnerIsEnough = results.type == JoinType.SEMI || results.type == JoinType.ANTI;
        whenOver(group -> group.left, partners.most(), results.type.keepsLeft() ? this::freeLeft : null);
        whenOver(group -> group.right, -partners.least(), results.type.keepsRight() ? this::freeRight : null);
    }

    private void freeLeft(KeyGroup<L, R> group, Row<L> left, long now) throws Exception {
        if (!left.isMarked()) {
            results.leftAlone(left, now);
        }
        left.remove();
    }

    private void freeRight(KeyGroup<L, R> group, Row<R> right, long now) throws Exception {
        if (!right.isMarked()) {
            results.rightAlone(right, now);
        }
        right.remove();
    }

    @Override
    void onLeft(KeyGroup<L, R> group, Row<L> left) throws Exception {
        Row<R> enough = group.right.scan(left, partners.afterForLeft(left), partners.upToForLeft(left), right -> {
            return pair(left, right) && onePartnerIsEnough;
        });
        if (enough == null) {
            group.left.add(left);
        }
    }

    @Override
    void onRight(KeyGroup<L, R> group, Row<R> right) throws Exception {
        group.left.scan(right, partners.afterForRight(right), partners.upToForRight(right), left -> {
            if (pair(left, right) && onePartnerIsEnough) {
                left.remove();
            }
            return false;
        });
        group.right.add(right);
    }

    private boolean pair(Row<L> left, Row<R> right) throws Exception {
        if (!partners.meetCondition(left, right)) {
            return false;
        }
        // A marked row can be here only after a restore from another type of join, which has emitted the row already.
        if (!onePartnerIsEnough || !left.isMarked()) {
            results.pair(left, right, Math.max(left.time, right.time));
        }
        left.mark();
        right.mark();
        return true;
    }
}
