package flinkjoins.people

import flinkjoins.common.model.{Age, Name, Person}
import flinkjoins.joins.JoinType

/** What is known under one id: a name, an age, or both. It is the input of the joins as well as their result. */
final case class People(id: Long, name: Option[Name], age: Option[Age]) {

  def isMatch: Boolean = name.isDefined && age.isDefined

  /** Whether this type of join emits this row when it has no partner. */
  def isKeptBy(joinType: JoinType): Boolean = if (name.isDefined) joinType.keepsLeft else joinType.keepsRight

  def toPerson: Person = new Person(name.orNull, age.orNull)
}

object People {
  def named(name: Name): People = People(name.id, Some(name), None)

  def aged(age: Age): People = People(age.id, None, Some(age))
}
