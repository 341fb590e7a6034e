package flinkjoins.people

import flinkjoins.testkit.{Fixture, Inputs, Oracle, Run}
import org.junit.jupiter.api.Test

class ExerciseTest {

  @Test def givesEachNameTheAgeAtItsTime(): Unit = ExerciseTest.check(Exercise.withAgeAtTheTime)
}

object ExerciseTest {

  def check(answer: (List[People], List[People]) => List[People]): Unit = {
    val inputs = Inputs.of(
      """id,name,time
        |1,before-any-age,1
        |1,with-the-first,2
        |1,between-them,5
        |1,after-both,9
        |2,no-age,3
        |""".stripMargin,
      """id,age,time
        |1,20,6
        |1,30,2
        |3,40,4
        |""".stripMargin
    )
    Run
      .of(Exercise.run(answer, _), inputs)
      .assertRows(new Oracle(Fixture.PEOPLE, "--join temporal " + inputs).rows)
  }
}
