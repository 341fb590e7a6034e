package flinkjoins.sql;

import flinkjoins.sql.run.Query;

final class Solution {

    static Query largeOrdersWithoutARate() {
        return Query.named("solution");
    }

    private Solution() {}
}
