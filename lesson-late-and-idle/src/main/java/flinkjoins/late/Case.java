package flinkjoins.late;

import java.util.LinkedHashMap;
import java.util.Map;

/** The job that goes wrong on the script of this name, and the changes to try on it. */
record Case(String name, Job job, Map<String, Job> cures) {

    static Case broken(String name, Job job) {
        return new Case(name, job, Map.of());
    }

    Case cure(String cure, Job cured) {
        Map<String, Job> more = new LinkedHashMap<>(cures);
        more.put(cure, cured);
        return new Case(name, job, more);
    }
}
