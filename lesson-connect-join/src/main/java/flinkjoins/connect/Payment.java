package flinkjoins.connect;

import java.time.Instant;

/** A payment, with the id of the order that it is meant for. */
public record Payment(String id, String orderId, Instant time) {}
