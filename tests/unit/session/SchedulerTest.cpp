#include "session/Scheduler.h"

#include "support/Error.h"

#include <gtest/gtest.h>

#include <deque>
#include <numeric>
#include <random>

namespace bytespec {
namespace {

/// Which task it waits for next depends on the answers so far, as with late resolution.
class Walker : public Task {
public:
  Walker(std::deque<Walker> &all, size_t index, uint32_t seed)
      : Task(Symbol(std::to_string(index)), index % 7 == 0), value(seed), all(all) {}

  uint32_t value;
  int refusals = 0;

private:
  void execute() override {
    uint32_t state = value;
    for (uint32_t waits = state % 4; waits > 0; --waits) {
      Walker &other = all[(state >> 8) % all.size()];
      const bool answered = &other != this && await(other);
      refusals += answered ? 0 : 1;
      state = state * 1103515245 + (answered ? other.value : 12345);
    }
    value = state;
  }

  std::deque<Walker> &all;
};

std::vector<uint32_t> outcome(unsigned graph, unsigned order, unsigned threads, int &refusals) {
  std::mt19937 seeds(graph), shuffler(order);
  std::deque<Walker> all;
  std::vector<size_t> starts(60);
  for (size_t index = 0; index < starts.size(); ++index)
    all.emplace_back(all, starts[index] = index, seeds());
  std::shuffle(starts.begin(), starts.end(), shuffler);
  Scheduler().run(starts.size(), threads,
                  [&](size_t index, Task &job) { job.await(all[starts[index]]); });
  std::vector<uint32_t> values;
  for (const Walker &walker : all) {
    values.push_back(walker.value);
    refusals += walker.refusals;
  }
  return values;
}

TEST(Scheduler, CyclesBreakAlikeWhateverTheOrderAndThreads) {
  int refusals = 0;
  for (unsigned graph = 0; graph < 20; ++graph) {
    const std::vector<uint32_t> expected = outcome(graph, 0, 1, refusals);
    for (unsigned order = 1; order < 6; ++order)
      ASSERT_EQ(outcome(graph, order, order, refusals), expected) << "graph " << graph;
  }
  EXPECT_GT(refusals, 200);
}

TEST(Scheduler, AFailureStopsNewJobsAndIsThrownAgain) {
  size_t started = 0;
  const auto job = [&](size_t index, Task &) {
    ++started;
    if (index == 3)
      throw InputError("damaged");
  };
  EXPECT_THROW(Scheduler().run(100, 1, job), InputError);
  EXPECT_EQ(started, 4U);
}

} // namespace
} // namespace bytespec
