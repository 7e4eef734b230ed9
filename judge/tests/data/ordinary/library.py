import asyncio, concurrent.futures, datetime, fcntl, getpass, mimetypes, os, shutil, sqlite3, tempfile, zoneinfo
from multiprocessing.pool import ThreadPool


async def doubled(n):
    await asyncio.sleep(0)
    return await asyncio.to_thread(lambda: 2 * n)


assert asyncio.run(doubled(2)) == 4
assert ThreadPool(2).map(abs, [-1, 2]) == [1, 2]
assert concurrent.futures.ThreadPoolExecutor().submit(abs, -1).result() == 1
with tempfile.TemporaryDirectory() as folder, open(f"{folder}/a", "w") as file:
    fcntl.flock(file, fcntl.LOCK_EX)
    shutil.copytree(folder, "tree")
shutil.move(shutil.copy2(shutil.copy("tree/a", "b"), "c"), "d")
assert sorted(os.listdir()) == ["b", "d", "tree"]
with sqlite3.connect("a.db") as database:
    database.execute("create table t as select 3")
assert sqlite3.connect("a.db").execute("select * from t").fetchone() == (3,)
assert datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo("Asia/Tokyo")).hour == 9
assert getpass.getuser() and mimetypes.guess_type("a.txt")[0] == "text/plain"
print("ok")
