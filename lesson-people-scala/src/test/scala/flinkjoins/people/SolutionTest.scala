package flinkjoins.people

import flinkjoins.testkit.Run
import org.junit.jupiter.api.Test

class SolutionTest {

  @Test def theExerciseRunsAndExplainsItself(): Unit = Run.assertExplains(Exercise.main(_))

  @Test def theSolutionPasses(): Unit = ExerciseTest.check(Solution.withAgeAtTheTime)

  @Test def takingTheWindowsLatestAgeIsCaught(): Unit = Run.assertCaught { () =>
    ExerciseTest.check((names, ages) => names.map(_.copy(age = ages.flatMap(_.age).sortBy(_.time).lastOption)))
  }

  @Test def losingTheNamesWithoutAnAgeIsCaught(): Unit = Run.assertCaught { () =>
    ExerciseTest.check((names, ages) => Solution.withAgeAtTheTime(names, ages).filter(_.isMatch))
  }
}
