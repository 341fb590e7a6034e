/**
 * The stock Kafka source and sink, with this lesson's additions. The package uses nothing else of the course, so you can
 * copy it into a job of your own. Start at {@link flinkjoins.kafka.connect.Connectors}.
 *
 * <p>It extends classes that the connector marks as internal, so check it when you change the connector's version.
 */
package flinkjoins.kafka.connect;
