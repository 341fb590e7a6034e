package flinkjoins.cdc;

import static java.util.Comparator.comparingLong;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Stamped;
import flinkjoins.rows.JsonLine;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A history of changes, and what each join must make of it, by brute force and without Flink. */
record Shop(List<Change> changes) {

    record Change(String table, String op, JSONObject before, JSONObject after, long time) {
        JSONObject row() {
            return after != null ? after : before;
        }

        String json() {
            return JSONObject.of("before", before, "after", after, "op", op, "source", Map.of("ts_ms", time)) + "\n";
        }
    }

    static Shop recorded() {
        return new Shop(Stream.of("orders", "customers")
                .flatMap(table -> Repository.read(Repository.ROOT.resolve(
                                "lesson-cdc-join/src/main/resources/data/shop/" + table + ".jsonl"))
                        .lines()
                        .map(JSON::parseObject)
                        .map(line -> new Change(
                                table,
                                line.getString("op"),
                                line.getJSONObject("before"),
                                line.getJSONObject("after"),
                                line.getJSONObject("source").getLongValue("ts_ms"))))
                .sorted(comparingLong(Change::time))
                .toList());
    }

    /** Customers come back after a delete. Orders move to other customers, and to an unknown one. */
    static Shop random(long seed) {
        Random random = new Random(seed);
        Shop shop = new Shop(new ArrayList<>());
        for (int step = 1; step <= 40; step++) {
            String table = random.nextInt(5) < 2 ? "customers" : "orders";
            List<Integer> orders = List.copyOf(shop.table("orders").keySet());
            int id = table.equals("customers")
                    ? random.nextInt(3)
                    : orders.isEmpty() || random.nextBoolean() ? 100 + step : orders.get(random.nextInt(orders.size()));
            JSONObject before = shop.table(table).get(id);
            JSONObject after = table.equals("customers")
                    ? JSONObject.of("id", id, "name", "name" + id, "city", "city" + step)
                    : JSONObject.of("id", id, "customer_id", random.nextInt(4), "item", "item" + step);
            String op = before == null ? "c" : random.nextInt(3) == 0 ? "d" : "u";
            shop.changes.add(new Change(table, op, before, op.equals("d") ? null : after, 1_000L * step));
        }
        return shop;
    }

    /** The options that read this history. */
    String inputs() {
        return Inputs.of(json("orders"), json("customers"));
    }

    String json(String table) {
        return of(table).map(Change::json).collect(Collectors.joining());
    }

    List<String> expected(String query) {
        Map<Integer, JSONObject> customers = table("customers");
        Stream<JSONObject> orders = table("orders").values().stream();
        Stream<JsonLine> lines = switch (query) {
            case "regular" ->
                orders.filter(order -> customers.containsKey(order.getInteger("customer_id")))
                        .map(order -> line(order, customers));
            case "lookup" -> placed().map(order -> line(order.row(), customers));
            case "upsert" -> orders.map(order -> details(order, customers));
            case "wrong-key" -> lastOfEachCustomer().stream().map(order -> details(order, customers));
            case "temporal" ->
                asOf().map(pair -> line(
                                pair.left().row(),
                                pair.right() == null ? null : pair.right().row())
                        .with("address_since", pair.right() == null ? null : Instant.ofEpochMilli(pair.right().time)));
            default -> throw new IllegalArgumentException(query);
        };
        return lines.map(JsonLine::end).toList();
    }

    /** The regular join's changelog: for each change, how the whole join after it differs from the one before. */
    List<String> changelog() {
        List<String> lines = new ArrayList<>();
        for (int at = 0; at < changes.size(); at++) {
            boolean update = changes.get(at).op.equals("u");
            List<String> before = new Shop(changes.subList(0, at)).expected("regular");
            List<String> after = new Shop(changes.subList(0, at + 1)).expected("regular");
            before.stream()
                    .filter(row -> !after.contains(row))
                    .forEach(row -> lines.add(kind(update ? "-U" : "-D", row)));
            after.stream()
                    .filter(row -> !before.contains(row))
                    .forEach(row -> lines.add(kind(update ? "+U" : "+I", row)));
        }
        return lines;
    }

    /** If customers are forgotten at once, only a customer's own change still touches the result. */
    List<String> withCustomersForgotten() {
        List<String> rows = new ArrayList<>();
        for (int at = 0; at < changes.size(); at++) {
            Change change = changes.get(at);
            for (JSONObject order :
                    new Shop(changes.subList(0, at)).table("orders").values()) {
                if (change.table.equals("customers") && change.row().get("id").equals(order.get("customer_id"))) {
                    Stream.ofNullable(change.before)
                            .forEach(old -> rows.remove(line(order, old).end()));
                    Stream.ofNullable(change.after)
                            .forEach(now -> rows.add(line(order, now).end()));
                }
            }
        }
        return rows;
    }

    private Stream<Reference.Pair<Change, Change>> asOf() {
        List<Stamped<Change>> orders = placed().map(c -> new Stamped<>(c.row().get("customer_id"), c.time, c))
                .toList();
        List<Stamped<Change>> versions = of("customers")
                .map(c -> new Stamped<>(c.row().get("id"), c.time, c))
                .toList();
        return new Reference<>(orders, versions, true, false)
                .asOf(Reference.Direction.BACKWARD, false, Long.MAX_VALUE, version -> version.op.equals("d")).stream();
    }

    private Collection<JSONObject> lastOfEachCustomer() {
        Map<Object, JSONObject> last = new HashMap<>();
        table("orders").values().forEach(order -> last.put(order.get("customer_id"), order));
        return last.values();
    }

    /** A table's rows at the end, the last to change last. */
    private Map<Integer, JSONObject> table(String name) {
        Map<Integer, JSONObject> rows = new LinkedHashMap<>();
        of(name).forEach(change -> {
            rows.remove(change.row().getInteger("id"));
            rows.put(change.row().getInteger("id"), change.after);
        });
        rows.values().removeIf(Objects::isNull);
        return rows;
    }

    private Stream<Change> of(String table) {
        return changes.stream().filter(change -> change.table.equals(table));
    }

    private Stream<Change> placed() {
        return of("orders").filter(change -> change.op.equals("c"));
    }

    private static JsonLine line(JSONObject order, Map<Integer, JSONObject> customers) {
        return line(order, customers.get(order.getInteger("customer_id")));
    }

    private static JsonLine line(JSONObject order, JSONObject customer) {
        return rest(new JsonLine().with("order_id", order.get("id")), order, customer);
    }

    private static JsonLine details(JSONObject order, Map<Integer, JSONObject> customers) {
        JsonLine keys = new JsonLine().with("order_id", order.get("id")).with("customer_id", order.get("customer_id"));
        return rest(keys, order, customers.get(order.getInteger("customer_id")));
    }

    private static JsonLine rest(JsonLine keys, JSONObject order, JSONObject customer) {
        JSONObject known = customer == null ? new JSONObject() : customer;
        return keys.with("item", order.get("item"))
                .with("name", known.get("name"))
                .with("city", known.get("city"));
    }

    private static String kind(String kind, String row) {
        return "{\"kind\":\"" + kind + "\"," + row.substring(1);
    }
}
