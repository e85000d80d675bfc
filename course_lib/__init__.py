"""Faces in Subspace: the methods, data and experiments of the course. Samples are rows.

The figures, explorers and exercise checks are in `course_lib.teaching`.
"""

from course_lib.data.faceset import FaceSet
from course_lib.data.lights import light_direction
from course_lib.data.load import load_faces
from course_lib.data.studio.camera import Portrait
from course_lib.experiments.chang import tangent_learning_curve, tangent_leave_one_out
from course_lib.methods.linalg import reduce_by_svd
from course_lib.methods.tangent import TangentSpace, TangentSpaceClassifier, convex_combination, local_svd

__all__ = [
    "FaceSet",
    "Portrait",
    "TangentSpace",
    "TangentSpaceClassifier",
    "convex_combination",
    "light_direction",
    "load_faces",
    "local_svd",
    "reduce_by_svd",
    "tangent_learning_curve",
    "tangent_leave_one_out",
]
