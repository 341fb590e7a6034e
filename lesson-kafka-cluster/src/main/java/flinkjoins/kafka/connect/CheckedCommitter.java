package flinkjoins.kafka.connect;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits as the stock sink does, and then asks the broker what became of the transaction. The stock sink only logs a
 * commit that is refused, because the broker also refuses to repeat a commit that succeeded before a crash.
 */
@SuppressWarnings("try") // Flink declares a committer to throw any exception on closing.
final class CheckedCommitter implements Committer<KafkaCommittable> {
    private static final Logger LOG = LoggerFactory.getLogger(CheckedCommitter.class);

    private final Committer<KafkaCommittable> stock;
    private final boolean acceptLoss;
    private final String topic;
    private final Admin admin;

    CheckedCommitter(Committer<KafkaCommittable> stock, Connectors kafka, String topic) {
        this.stock = stock;
        this.acceptLoss = kafka.acceptLoss();
        this.topic = topic;
        this.admin = Admin.create(kafka.properties());
    }

    @Override
    public void commit(Collection<CommitRequest<KafkaCommittable>> requests) throws IOException, InterruptedException {
        for (CommitRequest<KafkaCommittable> request : requests) {
            try {
                stock.commit(List.of(request));
                check(request.getCommittable());
            } catch (ExecutionException e) {
                throw new IOException("Kafka cannot say whether its records in " + topic + " are committed", e);
            } catch (IllegalStateException e) {
                if (ExceptionUtils.findThrowable(e, InvalidPidMappingException.class)
                        .isEmpty()) {
                    throw e;
                }
                lose(
                        "Kafka has forgotten this checkpoint's transaction in topic " + topic
                                + ", as it does after transactional.id.expiration.ms. If this is the savepoint of a job that was"
                                + " stopped, the transaction was committed then, and nothing is lost: resume with --accept-loss.");
            }
        }
    }

    /**
     * Each use of a transactional id has a number, its epoch. A broker that aborts a transaction after its timeout adds
     * one to the epoch. So that no later transaction can look the same, a commit must use that next epoch up.
     */
    private void check(KafkaCommittable ours) throws ExecutionException, InterruptedException {
        String id = ours.getTransactionalId();
        TransactionDescription found =
                admin.describeTransactions(List.of(id)).description(id).get();
        boolean sameProducer = found.producerId() == ours.getProducerId();
        int epochsLater = sameProducer ? found.producerEpoch() - ours.getEpoch() : Integer.MAX_VALUE;
        switch (found.state()) {
            case PREPARE_ABORT, COMPLETE_ABORT, PREPARE_EPOCH_FENCE -> {
                if (epochsLater <= 1) {
                    lose("Kafka aborted this checkpoint's transaction in topic " + topic
                            + ", because the job was away for longer than transaction.timeout.ms. To write its records"
                            + " again, resume from an earlier checkpoint. To go on without them, resume with"
                            + " --accept-loss.");
                }
            }
            case PREPARE_COMMIT, COMPLETE_COMMIT -> {
                // Brokers with transaction.version 2, the default from Kafka 4, have done this already.
                if (epochsLater == 0) {
                    admin.fenceProducers(List.of(id)).all().get();
                }
            }
            default -> {}
        }
    }

    private void lose(String message) {
        if (!acceptLoss) {
            throw new DataLossException(message);
        }
        LOG.warn("The job goes on, although: {}", message);
    }

    @Override
    public void close() throws Exception {
        try (stock) {
            admin.close(Duration.ZERO);
        }
    }
}
