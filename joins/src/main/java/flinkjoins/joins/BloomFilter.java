package flinkjoins.joins;

/**
 * Tells which key hashes a run cannot have, from 14 bits a key. About one answer in 130 is a false "may have". All the
 * bits of a hash are in one word, so a question is one read of memory. The choice of bits is part of the state format.
 */
final class BloomFilter {
    private static final int BITS_PER_KEY = 14;

    private BloomFilter() {}

    static long[] forKeys(int keys) {
        return new long[1 + keys * BITS_PER_KEY / Long.SIZE];
    }

    static void add(long[] filter, int hash) {
        long mixed = mix(hash);
        filter[word(filter, mixed)] |= bits(mixed);
    }

    static boolean mayHave(long[] filter, int hash) {
        long mixed = mix(hash);
        return (~filter[word(filter, mixed)] & bits(mixed)) == 0;
    }

    private static long mix(int hash) {
        long mixed = hash * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return mixed ^ (mixed >>> 32);
    }

    private static int word(long[] filter, long mixed) {
        return (int) (((mixed >>> 32) * filter.length) >>> 32);
    }

    /** Java takes only the lowest six bits of a shift's distance. */
    private static long bits(long mixed) {
        return (1L << mixed)
                | (1L << (mixed >> 6))
                | (1L << (mixed >> 12))
                | (1L << (mixed >> 18))
                | (1L << (mixed >> 24));
    }
}
