// Reads a report's data from standard input and writes its HTML to standard output.
#include <iostream>

#include "report/html.hpp"
#include "support/timed_events.hpp"

int main() {
  std::ios::sync_with_stdio(false);
  using namespace framescope;
  const Json data = Json::parse(std::cin);
  std::cout << report::renderHtml(toText(data), report::spanRows(test::timedEvents(data.at("timing").at("events"))),
                                  "null");
}
