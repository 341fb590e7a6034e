package flinkjoins.common.model;

/** A member of staff together with a profile. */
public record StaffProfile(Staff staff, Profile profile) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static StaffProfile of(Staff staff, Profile profile) {
        return new StaffProfile(staff, profile);
    }
}
