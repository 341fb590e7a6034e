package flinkjoins.people

import flinkjoins.common.data.PeopleData
import flinkjoins.common.model.{Age, Name, Person}
import flinkjoins.joins.JoinType
import flinkjoins.rows.JsonLine
import flinkjoins.runner.Lesson
import flinkjoins.runner.output.ResultFormat
import org.apache.flink.streaming.api.scala.DataStream

/** What is known under one id: a name, an age, or both. It is the input of the joins as well as their result. */
final case class People(id: Long, name: Option[Name], age: Option[Age]) {

  def isMatch: Boolean = name.isDefined && age.isDefined

  /** Whether this type of join emits this row when it has no partner. */
  def isKeptBy(joinType: JoinType): Boolean = if (name.isDefined) joinType.keepsLeft else joinType.keepsRight

  def toPerson: Person = Person.of(name.orNull, age.orNull)
}

object People {
  def named(name: Name): People = People(name.id, Some(name), None)

  def aged(age: Age): People = People(age.id, None, Some(age))

  /** The sink. It prints People as the Java lessons do, with any field that you add, and any other type as it is. */
  def print[T](lesson: Lesson, results: DataStream[T]): Unit = {
    val asJson: ResultFormat[T] = {
      case (row: People, zone) => PeopleData.fieldsOf(row.toPerson, zone).withFieldsOf(row, "id", "name", "age").end()
      case (other, _)          => JsonLine.of(other)
    }
    lesson.print[T](results.javaStream, asJson)
  }
}
