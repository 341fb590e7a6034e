package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.DateOrder;
import flinkjoins.rows.ReadSettings.Decimal;
import flinkjoins.rows.ReadSettings.Unit;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.zone.ZoneRulesException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A time as people write it. If it could mean two things, its column is asked, and then the settings. */
record Times(String text, ReadSettings settings, Predicate<Clue> column) {
    static final String DIGIT_DATE =
            "(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(([01]\\d|2[0-3])[0-5]\\d([0-5]\\d(\\d{3})?)?)?";

    private static final Pattern DATE = Pattern.compile(DIGIT_DATE);
    private static final DateTimeFormatter ALL_DIGITS =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    /** A spreadsheet that turns 20240305 into a number may add a place to it. */
    private static final Pattern LIKE_A_DATE =
            Pattern.compile("(" + DIGIT_DATE + "|(0[1-9]|[12]\\d|3[01]){2}(19|20)\\d\\d|(19|20)\\d{12})(\\.0)?");

    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d,.]*+([eE]\\+?\\d+)?");
    /** Groups 1 to 3 are the date, 4 to 7 the time of day, 8 is am or pm, 9 an offset, and 10 or 11 a zone. */
    private static final Pattern WRITTEN = Pattern.compile(
            "(?i)(\\d{1,4}+|[a-z]{3,9}+)[-/.年 ]{1,2}+(\\d{1,2}+|[a-z]{3,9}+)[-/.月, ]{1,2}+(\\d{1,4}+)日?+"
                    + "(?:[t,\\h]++(\\d{1,2}+):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}+))?+)?+\\h*+([ap]m)?+"
                    + "\\h*+(z|(?:utc|gmt)?+[+-]\\d{1,2}+(?::?+\\d\\d)?+|utc|gmt)?+"
                    + "\\h*+(?:\\[([\\w/+-]++)]|(\\w++/[\\w/+-]++))?+)?+");

    private static final BigDecimal YEAR_1 = BigDecimal.valueOf(-62_135_596_800L);
    private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(253_402_300_800L);

    /** The time, with all its digits. */
    Instant read() {
        try {
            if (Numbers.isDigits(text)) {
                return digits();
            }
            LocalDateTime iso = iso();
            if (iso != null) {
                return inZone(iso, text.endsWith("Z") ? ZoneOffset.UTC : settings.zone());
            }
            Matcher parts = WRITTEN.matcher(text);
            if (parts.matches()) {
                return written(parts);
            } else if (NUMBER.matcher(text).matches()) {
                return counted();
            }
            throw refusal("is not a time; write epoch milliseconds, or a date and time like 2024-03-05 09:00:00");
        } catch (ZoneRulesException e) {
            throw refusal("is in an unknown zone; name one like Asia/Shanghai, or give its offset");
        } catch (DateTimeException e) {
            throw refusal("is not a date and time that exists; write it like 2024-03-05 09:00:00");
        }
    }

    private Instant digits() {
        if (text.length() == 13 && settings.timeUnit() == null) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        } else if (settings.timeUnit() != Unit.MS && DATE.matcher(text).matches() && !column.test(Clue.COUNT)) {
            return inZone(LocalDateTime.parse((text + "000000000").substring(0, 17), ALL_DIGITS), settings.zone());
        }
        return counted();
    }

    /** Most times are like 2024-03-05T09:00:00.123Z, and are read several times as fast without the pattern. */
    private @Nullable LocalDateTime iso() {
        String shape = "0000-00-00T00:00:00.000000000";
        int end = text.length() - (text.endsWith("Z") ? 1 : 0);
        if (end < 19 || end == 20 || end > shape.length()) {
            return null;
        }
        int[] parts = new int[7];
        for (int i = 0, part = 0; i < shape.length(); i++) {
            char wanted = shape.charAt(i);
            char c = i < end ? text.charAt(i) : wanted;
            if (wanted == '0' && c >= '0' && c <= '9') {
                parts[part] = parts[part] * 10 + (c - '0');
            } else if (c == wanted || (wanted == 'T' && c == ' ')) {
                part++;
            } else {
                return null;
            }
        }
        return LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]);
    }

    @SuppressWarnings("EnumOrdinal") // Each unit is a thousandth of the one before.
    private Instant counted() {
        BigDecimal number = Numbers.parse(text, Decimal.POINT, null, clue -> false);
        Unit unit = settings.timeUnit();
        int digits = number.precision() - number.scale();
        BigDecimal seconds = number.movePointLeft(3 * (unit == null ? Unit.MS : unit).ordinal());
        if (number.scale() < 0) {
            throw refusal("has lost its last digits, as in a spreadsheet; save the column as whole numbers");
        } else if (unit == null && (digits == 9 || digits == 10)) {
            throw refusal("has " + (digits == 9 ? "nine" : "ten")
                    + " digits, so it looks like seconds; add --time-unit s, or else --time-unit ms");
        } else if (unit == null && number.stripTrailingZeros().scale() > 0) {
            throw refusal("is not a whole number of milliseconds; add --time-unit, or if it is a spreadsheet's count"
                    + " of days, format the column as a date");
        } else if (unit == null && LIKE_A_DATE.matcher(text).matches()) {
            throw refusal("looks like a date; write it like 2024-03-05 09:00:00, or add --time-unit ms");
        } else if (seconds.compareTo(YEAR_1) < 0 || seconds.compareTo(YEAR_10000) >= 0) {
            throw refusal("is outside the years 1 to 9999; name its unit with --time-unit s, ms, us or ns");
        }
        BigDecimal fraction = seconds.subtract(BigDecimal.valueOf(seconds.longValue()));
        return Instant.ofEpochSecond(
                seconds.longValue(), fraction.movePointRight(9).longValue());
    }

    private Instant written(Matcher parts) {
        int hour = number(parts.group(4));
        if (parts.group(8) != null && hour > 12) {
            throw new DateTimeException(text);
        } else if (parts.group(8) != null) {
            hour = hour % 12 + (parts.group(8).equalsIgnoreCase("pm") ? 12 : 0);
        }
        int nanos = parts.group(7) == null ? 0 : Integer.parseInt(parts.group(7) + "00000000", 0, 9, 10);
        LocalDateTime local = date(parts.group(1), parts.group(2), parts.group(3))
                .atTime(hour, number(parts.group(5)), number(parts.group(6)), nanos);
        String zone = parts.group(9) != null
                ? parts.group(9).toUpperCase(Locale.ROOT)
                : parts.group(parts.group(10) != null ? 10 : 11);
        return inZone(local, zone == null ? settings.zone() : ZoneId.of(zone));
    }

    private LocalDate date(String first, String second, String third) {
        int a = number(first);
        int b = number(second);
        if (first.length() == 4 && Numbers.isDigits(first)) {
            return LocalDate.of(a, b, number(third));
        } else if (third.length() != 4) {
            throw refusal("has no four-digit year; write it like 2024-03-05 09:00:00");
        }
        boolean dayFirst = Numbers.isDigits(first + second) ? isDayFirst(a, b) : Numbers.isDigits(first);
        return LocalDate.of(number(third), dayFirst ? b : a, dayFirst ? a : b);
    }

    private boolean isDayFirst(int first, int second) {
        if (first > 12 || second > 12 || first == second) {
            return first > 12;
        } else if (column.test(Clue.DAY_FIRST) != column.test(Clue.MONTH_FIRST)) {
            return column.test(Clue.DAY_FIRST);
        } else if (settings.dateOrder() == null) {
            throw refusal("could have its day and month swapped; add --date-order dmy or --date-order mdy");
        }
        return settings.dateOrder() == DateOrder.DMY;
    }

    /** The number that a part has, or that of the month that it names; 0 if the part is left out. */
    private static int number(@Nullable String part) {
        if (part == null || Numbers.isDigits(part)) {
            return part == null ? 0 : Integer.parseInt(part);
        }
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(part.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(part))
                .getValue();
    }

    private Instant inZone(LocalDateTime local, ZoneId zone) {
        List<ZoneOffset> offsets = zone instanceof ZoneOffset fixed
                ? List.of(fixed)
                : zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw refusal((offsets.isEmpty() ? "never occurs" : "occurs twice") + " in " + zone
                    + ", as the clocks change then; add its offset, like +01:00");
        }
        return local.toInstant(offsets.getFirst());
    }

    private BadInputException refusal(String problem) {
        return BadInputException.of(text, problem);
    }
}
