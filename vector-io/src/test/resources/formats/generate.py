"""Writes the fixtures beside this script. Needs numpy, h5py, pyarrow and pandas.

Every file in same/ holds the same 37 x 5 matrix. A name says what the tests expect: it starts with the kind of values
(real, signed or unsigned), and holds "ids", "words" or "tokens" when the rows are labelled. The files in bad/ must be refused.
"""
import datetime
import decimal
import gzip
import json
import os
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather as feather
import pyarrow.parquet as pq

ROWS, COLUMNS = 37, 5
pattern = (np.arange(ROWS)[:, None] * 31 + np.arange(COLUMNS) * 17) % 101
real = ((pattern - 50) / 8).astype("<f4")
signed = (pattern - 50).astype("i1")
unsigned = (pattern + 150).astype("u1")
ids = 1000 + 3 * np.arange(ROWS)
words = [f"café {row}" for row in range(ROWS)]


def enter(name):
    folder = Path(__file__).resolve().parent / name if name == "same" else Path("..") / name
    folder.mkdir(exist_ok=True)
    os.chdir(folder)


def hdf5(name, data, file_options={}, **options):
    with h5py.File(name, "w", **file_options) as file:
        file.create_dataset("embeddings", data=data, **options)


def lists(matrix):
    return pa.array(list(matrix), pa.list_(pa.from_numpy_dtype(matrix.dtype)))


enter("same")
for name, matrix in [("real.fvecs", real), ("unsigned.bvecs", unsigned), ("signed.ivecs", signed.astype("<i4"))]:
    Path(name).write_bytes(b"".join(np.int32(COLUMNS).tobytes() + row.tobytes() for row in matrix))
for name, matrix in [("real.fbin", real), ("unsigned.u8bin", unsigned), ("signed.i8bin", signed),
                     ("signed.ibin", signed.astype("<i4"))]:
    Path(name).write_bytes(np.array(matrix.shape, "<u4").tobytes() + matrix.tobytes())

np.save("real-f2.npy", real.astype("<f2"))
np.save("real-f4.npy", real)
np.save("real-f8-big-endian.npy", real.astype(">f8"))
np.save("real-fortran-big-endian.npy", np.asfortranarray(real.astype(">f4")))
np.save("signed-i1.npy", signed)
np.save("signed-i8.npy", signed.astype("<i8"))
np.save("unsigned-fortran.npy", np.asfortranarray(unsigned))
for version in (2, 3):
    with open(f"real-version{version}.npy", "wb") as file:
        np.lib.format.write_array(file, real, version=(version, 0))

hdf5("real-f8-big-endian.h5", real.astype(">f8"))
hdf5("real-f2-user-block.h5", real.astype("f2"), dict(userblock_size=512))
hdf5("real-chunked.h5", real, chunks=(16, 2))
hdf5("real-gzip.h5", real, chunks=(10, 3), compression="gzip", shuffle=True, fletcher32=True)
hdf5("real-checksummed.h5", real, chunks=(20, 5), shuffle=True, fletcher32=True)
hdf5("real-lzf.h5", real, chunks=(20, 5), compression="lzf")
hdf5("signed-growable.h5", signed, dict(libver="latest"), chunks=(8, 8), maxshape=(None, None))
hdf5("unsigned-appendable.h5", unsigned, dict(libver="latest"), chunks=(8, 2), maxshape=(None, COLUMNS))
for name, labels in [("real-ids.h5", ids), ("real-words.h5", words)]:
    with h5py.File(name, "w") as file:
        file["group/vectors"], file["group/ids"] = real, labels

pq.write_table(pa.table({"id": ids, "embedding": lists(real)}), "real-ids-snappy.parquet", row_group_size=10)
pq.write_table(pa.table({"text": words, "v": lists(real.astype("f8"))}), "real-words-zstd.parquet", compression="zstd",
               data_page_version="2.0", use_dictionary=False)
pq.write_table(pa.table({"v": pa.FixedSizeListArray.from_arrays(real.ravel(), COLUMNS)}), "real-fixed-gzip.parquet",
               compression="gzip")
pq.write_table(pa.table({"v": lists(real.astype("f2"))}), "real-f2-lz4.parquet", compression="lz4")
pq.write_table(pa.table({"v": lists(unsigned)}), "unsigned.parquet", compression="none")
frame = pd.DataFrame({"embedding": list(real)})
frame.to_parquet("real-pandas.parquet")
frame.to_parquet("real-pandas-stored-index.parquet", index=True)
frame.set_axis(pd.RangeIndex(1000, 1000 + 3 * ROWS, 3, name="doc")).to_parquet("real-ids-pandas-range.parquet")
frame.assign(url="-").set_axis(pd.Index(words, name="doc")).to_parquet("real-words-pandas-index.parquet")

wide = pd.DataFrame(real)
wide.to_csv("real-pandas-index.csv")
wide.to_csv("real-pandas-numbered.csv", index=False)
pd.DataFrame(unsigned).to_csv("unsigned-pandas-index.csv")
wide.set_axis(ids).to_csv("real-ids-pandas-index.tsv", sep="\t")
wide.set_axis(pd.Index(words, name="Name")).to_csv("real-words-german.csv", sep=";", decimal=",", encoding="utf-8-sig")
frame.assign(id=ids).to_csv("real-ids-printed-arrays.csv")
frame.assign(text=words, embedding=[list(row) for row in real]).to_csv("real-words-numpy-scalars.csv", index=False)
frame.assign(id=ids).to_json("real-ids.jsonl", orient="records", lines=True)
frame.assign(word=words).to_json("real-words.json", orient="records")
np.savetxt("real-savetxt.txt", real)
np.savetxt("real-ids-savetxt.csv", np.column_stack([ids, real]), delimiter=",", header="id,a,b,c,d,e")
glove = "".join(f"{word} {' '.join(f'{x:.4f}' for x in row)}\n" for word, row in zip(words, real))
Path("real-words-glove.txt").write_text(glove, "utf-8")
Path("real-words-word2vec.vec.gz").write_bytes(gzip.compress(f"{ROWS} {COLUMNS}\n{glove}".encode(), mtime=0))

enter("other")
np.save("single.npy", real[0])
pq.write_table(pa.table({"v": [np.arange(300.0)]}), "short-tail.parquet", store_schema=False)
with h5py.File("benchmark.hdf5", "w") as file:
    file.attrs["distance"] = "angular"
    file["train"], file["test"], file["distances"] = real, real[:2], real[:2, :2]
    file["neighbors"] = np.array([[2**24 + 1, 0], [1, 2]])

enter("bad")
np.save("cube.npy", np.zeros((2, 2, 2)))
np.save("complex.npy", np.zeros((2, 2), "c8"))
np.save("objects.npy", np.array([[1.0], [1.0, 2.0]], dtype=object))
np.save("empty.npy", np.zeros((0, 4)))
with h5py.File("two.h5", "w") as file:
    file["a"], file["b"] = real, real[:3]
with h5py.File("unwritten.h5", "w") as file:
    file.create_dataset("train", (10**9, 128), "f4")
with h5py.File("part-written.h5", "w") as file:
    file.create_dataset("train", (10**9, COLUMNS), "f4", chunks=(ROWS, COLUMNS))[:ROWS] = real
for name, rows in [("ragged", [[1.0, 2.0], [3.0]]), ("null-row", [[1.0], None]), ("null-value", [[1.0], [None]])]:
    pq.write_table(pa.table({"v": rows}), f"{name}.parquet")
pq.write_table(pa.table({"v": lists(real)}), "brotli.parquet", compression="brotli")
pq.write_table(pa.table({"id": [1, None], "v": [[1.0], [2.0]]}), "null-id.parquet")
pq.write_table(pa.table({"a": [[1.0]], "b": [[2.0, 3.0]]}), "two.parquet")
pairs = [[(0, 0.5), (7, 1.5)], [(2, 2.5), (3, 3.5)]]
pq.write_table(pa.table({"vector": pa.array(pairs, pa.map_(pa.int32(), pa.float32()))}), "sparse-map.parquet")
pq.write_table(pa.table({"vector": [[dict(i=i, x=x) for i, x in row] for row in pairs]}), "sparse-pairs.parquet")


def safetensors(name, **tensors):
    header, values = {"__metadata__": {"format": "pt"}}, b""
    for key, (dtype, array) in tensors.items():
        header[key] = dict(dtype=dtype, shape=array.shape, data_offsets=[len(values), len(values) + array.nbytes])
        values += array.tobytes()
    text = json.dumps(header).encode()
    Path(name).write_bytes(np.int64(len(text)).tobytes() + text + values)


def both(stem, table):
    pq.write_table(table, f"{stem}.parquet")
    feather.write_feather(table, f"{stem}.arrow", chunksize=10)


enter("same")
np.savez("real.npz", real)
np.savez_compressed("real-ids.npz", embeddings=real, ids=ids, note="seeded")
np.savez_compressed("real-words-fortran.npz", x=np.asfortranarray(real), keys=words)
safetensors("real-f2.safetensors", embeddings=("F16", real.astype("<f2")))
safetensors("real-ids-bf16.safetensors", ids=("I64", ids), weight=("BF16", (real.view("<u4") >> 16).astype("<u2")))
entries = [f"{word.replace(' ', '_')} ".encode() + row.tobytes() for word, row in zip(words, real)]
Path("real-tokens.bin").write_bytes(f"{ROWS} {COLUMNS}\n".encode() + b"\n".join(entries) + b"\n")
Path("real-tokens.bin.gz").write_bytes(gzip.compress(f"{ROWS} {COLUMNS}\n".encode() + b"".join(entries), mtime=0))
feather.write_feather(pa.table({"id": ids, "vector": lists(real)}), "real-ids-lz4.arrow", chunksize=10)
feather.write_feather(pa.table({"word": pa.array(words).dictionary_encode(),
                                "v": pa.FixedSizeListArray.from_arrays(real.astype("f2").ravel(), COLUMNS)}),
                      "real-words-zstd.feather", compression="zstd")
stream = pa.table({"v": pa.array(list(unsigned), pa.large_list(pa.uint8()))})
with pa.ipc.new_stream("unsigned-stream.arrow", stream.schema) as file:
    file.write_table(stream, max_chunksize=10)
ml = pa.struct({"type": pa.int8(), "size": pa.int32(), "indices": pa.list_(pa.int32()), "values": pa.list_(pa.float64())})
mixed = [dict(type=1, values=row) if i % 2 else dict(type=0, size=COLUMNS, indices=row.nonzero()[0], values=row[row != 0])
         for i, row in enumerate(real.astype("f8"))]
both("real-ids-spark-ml", pa.table({"id": ids, "features": pa.array(mixed, ml)}))
both("real-ids-struct", pa.table({"id": ids, "model": [dict(name="m", embedding=row) for row in real.tolist()]}))

enter("other")
np.save("words.npy", words)
np.save("ids.npy", ids.astype(">u4"))
moment = datetime.datetime(2024, 5, 31, 12, 30, 0, 250_000, datetime.timezone.utc)
types = pa.table({
    "id": [7, 9], "vector": [[0.5], [1.5]], "text": pa.array(["é", None]).dictionary_encode(),
    "whole": pa.array([-5, None], pa.int16()), "single": pa.array([0.1, np.nan], pa.float32()), "flag": [True, None],
    "time": pa.array([moment, None], pa.timestamp("us", "UTC")), "day": [moment.date(), None],
    "price": [decimal.Decimal("12.50"), None], "tags": [["a", None, "b"], None], "sizes": [[], [3, 4]],
    "meta": [dict(year=1999), None], "nothing": pa.array([None, None], pa.string())})
both("types", types)
pq.write_table(types, "types-int96.parquet", use_deprecated_int96_timestamps=True)
with h5py.File("bits.hdf5", "w") as file:
    file.attrs["distance"] = "jaccard"
    file["train"], file["test"] = np.array([[True, False, True]]), np.array([[False, False, True]])

enter("bad")
np.savez("two.npz", a=real, b=real)
np.savez("sparse.npz", indices=[0], indptr=[0, 1], data=[0.5], shape=[1, 9])
np.savez("pickled-ids.npz", x=real, ids=np.array(words, dtype=object))
safetensors("f8.safetensors", x=("F8_E4M3", unsigned))
feather.write_feather(pa.table({"vector": pa.array([[(0, 0.5)]], pa.map_(pa.int32(), pa.float32()))}), "sparse-map.arrow")
feather.write_feather(pa.table({"v": [[1.0], None]}), "null-row.arrow")
both("blob", pa.table({"v": [[1.0]], "picture": [b"\x89"]}))
