// LLVM's libraries call arc4random, which is all that they need of glibc 2.36. With this in its place, the packages
// also run on Ubuntu 22.04 and RHEL 9.

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

uint32_t arc4random(void) {
  uint32_t value = 0;
  while (getrandom(&value, sizeof value, 0) < 0) {
    if (errno != EINTR) {
      abort();
    }
  }
  return value;
}
