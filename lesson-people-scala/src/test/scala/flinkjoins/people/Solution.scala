package flinkjoins.people

object Solution {

  def withAgeAtTheTime(names: List[People], ages: List[People]): List[People] = {
    val newestFirst = ages.flatMap(_.age).sortBy(_.time).reverse
    for (named <- names; name <- named.name) yield named.copy(age = newestFirst.find(!_.time.isAfter(name.time)))
  }
}
