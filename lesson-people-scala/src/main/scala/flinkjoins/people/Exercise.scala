package flinkjoins.people

/** The exercise at the end of this lesson's README. */
object Exercise {

  /** Takes one id's rows in one window, and gives each name the age that was the latest at the name's own time. */
  def withAgeAtTheTime(names: List[People], ages: List[People]): List[People] =
    // Your turn: this pairs every name with every age.
    for (named <- names; aged <- ages) yield named.copy(age = aged.age)
}
