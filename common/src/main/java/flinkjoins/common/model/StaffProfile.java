package flinkjoins.common.model;

/** A member of staff together with a profile. */
public record StaffProfile(Staff staff, Profile profile) {}
