package flinkjoins.late;

import java.util.LinkedHashMap;
import java.util.Map;

/** The job that goes wrong on the script of this name, and the changes to try on it. */
record Case(String name, Variant broken, Map<String, Variant> cures) {

    static Case broken(String name, Variant broken) {
        return new Case(name, broken, Map.of());
    }

    Case cure(String cure, Variant cured) {
        Map<String, Variant> more = new LinkedHashMap<>(cures);
        more.put(cure, cured);
        return new Case(name, broken, more);
    }
}
