package flinkjoins.kafka.topic;

import java.io.Serializable;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** How to reach Kafka. It is no record, because a record's text would show the passwords. */
public final class Client implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Properties properties = new Properties();

    public Client(String servers, Properties more) {
        properties.putAll(more);
        properties.setProperty("bootstrap.servers", servers);
        properties.setProperty("allow.auto.create.topics", "false");
    }

    public String servers() {
        return properties.getProperty("bootstrap.servers");
    }

    public Properties properties() {
        return (Properties) properties.clone();
    }

    public Admin admin() {
        return Admin.create(properties);
    }

    public KafkaProducer<byte[], byte[]> producer() {
        return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** A reader of committed records that belongs to no group, and so leaves no trace. */
    public KafkaConsumer<byte[], byte[]> consumer() {
        Properties settings = properties();
        settings.remove("group.id");
        settings.setProperty("isolation.level", "read_committed");
        settings.setProperty("auto.offset.reset", "earliest");
        settings.setProperty("fetch.max.wait.ms", "100");
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }
}
