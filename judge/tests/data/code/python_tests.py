"""Each test is named for the verdict that it should get."""
import os
import sys
import unittest

from stack import Stack, absent

order = []


def setUpModule():
    order.append("module")


class Fixtures(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        order.append("class")

    def setUp(self):
        self.stack = Stack()

    def tearDown(self):
        self.assertEqual(len(self.stack), 0, "left over")

    def test_AC_order(self):
        self.assertEqual(order, ["module", "class"])

    def test_AC_raises(self):
        with self.assertRaises(IndexError):
            self.stack.pop()

    @unittest.expectedFailure
    def test_AC_expected_failure(self):
        self.fail()

    def test_WA_words(self):
        print("a trace")
        self.assertEqual(len(self.stack), 3)

    def test_WA_tear_down(self):
        self.stack.push(1)

    def test_WA_subtests(self):
        for n in range(3):
            with self.subTest(n=n):
                self.assertNotEqual(n, 1)

    def test_RE_raises(self):
        self.stack.pop()

    def test_CE_absent(self):
        with self.assertRaises(Exception):
            absent()

    @unittest.skip("not written")
    def test_SKIP_marked(self):
        self.fail()

    def test_SKIP_itself(self):
        self.skipTest("not today")


def test_AC_plain():
    assert len(Stack()) == 0


def test_WA_plain():
    assert len(Stack()) + 2 == 3


def test_RE_exit():
    sys.exit(0)


def test_RE_hard_exit():
    os._exit(0)


if __name__ == "__main__":
    unittest.main()
