package flinkjoins.people

import flinkjoins.rows.BadInputException
import flinkjoins.runner.launch.OptionGroup
import flinkjoins.runner.rule.{TypeOption, WindowOptions}
import org.apache.flink.streaming.api.scala.DataStream
import picocli.CommandLine

/** The lesson's joins as --method, --window and --type choose them. */
final class Variants extends OptionGroup {
  @CommandLine.Option(
    names = Array("--method"),
    paramLabel = "METHOD",
    description = Array("cogroup (default), self-join or tagged.")
  )
  var method: String = "cogroup"

  @CommandLine.Mixin
  val windows: WindowOptions = WindowOptions.tumblingOnly("tumbling:10s")

  @CommandLine.Mixin
  val joinType: TypeOption = new TypeOption

  override protected def check(): Unit =
    if (!method.matches("cogroup|self-join|tagged"))
      throw new BadInputException("--method must be cogroup, self-join or tagged")

  def join(names: DataStream[People], ages: DataStream[People]): DataStream[People] = {
    val joins = new PeopleJoins(windows.inEventTime, joinType.value)
    method match {
      case "self-join" => joins.selfJoin(names, ages)
      case "tagged"    => joins.tagged(names, ages)
      case _           => joins.coGroup(names, ages)
    }
  }
}
