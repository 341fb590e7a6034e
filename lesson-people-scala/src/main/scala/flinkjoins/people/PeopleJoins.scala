package flinkjoins.people

import flinkjoins.joins.JoinType
import org.apache.flink.streaming.api.scala._
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner
import org.apache.flink.streaming.api.windowing.windows.TimeWindow
import org.apache.flink.util.Collector

/** Three ways to join names to ages by id, all with the same results. */
final class PeopleJoins(windows: WindowAssigner[Object, TimeWindow], joinType: JoinType) extends Serializable {

  def coGroup(names: DataStream[People], ages: DataStream[People]): DataStream[People] =
    names
      .coGroup(ages)
      .where(_.id)
      .equalTo(_.id)
      .window(windows)
      .apply((named: Iterator[People], aged: Iterator[People], out: Collector[People]) =>
        pairUp(named.toList, aged.toList).foreach(out.collect)
      )

  def tagged(names: DataStream[People], ages: DataStream[People]): DataStream[People] =
    perIdAndWindow(names.union(ages)) { rows =>
      val (named, aged) = rows.toList.partition(_.name.isDefined)
      pairUp(named, aged)
    }

  def selfJoin(names: DataStream[People], ages: DataStream[People]): DataStream[People] = {
    val everyone = names.union(ages)
    val pairs = (if (joinType.keepsRight) everyone else names)
      .join(everyone)
      .where(_.id)
      .equalTo(_.id)
      .window(windows)
      .apply((left: People, right: People, out: Collector[People]) => meet(left, right).foreach(out.collect))
    perIdAndWindow(pairs)(matchesOrElseAlone)
  }

  private def pairUp(names: List[People], ages: List[People]): Iterator[People] = (names, ages) match {
    case (Nil, _) | (_, Nil) => (names ++ ages).iterator.filter(_.isKeptBy(joinType))
    case _                   => for (named <- names.iterator; aged <- ages) yield named.copy(age = aged.age)
  }

  private def meet(left: People, right: People): Option[People] = (left.name, right.age) match {
    case (Some(_), Some(_)) => Some(left.copy(age = right.age))
    case _                  => Some(left).filter(row => row == right && row.isKeptBy(joinType))
  }

  /** In a self-join, k identical rows meet k × k times, so the square root of the meetings is the number of rows. */
  private def matchesOrElseAlone(pairs: Iterable[People]): Iterator[People] =
    if (pairs.exists(_.isMatch)) pairs.iterator.filter(_.isMatch)
    else pairs.groupBy(identity).valuesIterator.flatMap(met => met.take(math.sqrt(met.size.toDouble).toInt))

  private def perIdAndWindow(rows: DataStream[People])(f: Iterable[People] => Iterator[People]): DataStream[People] =
    rows
      .keyBy(_.id)
      .window(windows)
      .apply((_: Long, _: TimeWindow, group: Iterable[People], out: Collector[People]) => f(group).foreach(out.collect))
      .name("Regroup by id and window")
}
